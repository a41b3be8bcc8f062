import{ornament as G}from"./board.js";import{pilesOf as T}from"./board.js";import{svgElement as A}from"./main.js";import{layOut as F,TALL as N}from"./board.js";function S(e){let{card:t,places:s}=F(e,{width:1e3,height:540,label:14}),o="stock"in s?e.cards/2:e.cards-T(e,"foundation").length,a=Math.round(o/T(e,"row","reserve").length),n=Object.entries(s).flatMap(([h,{x:p,y:i,fan:f}])=>{let u=e.piles[h],k=u==="row"?a:u==="reserve"?a-1:1,[y,l]=f==="down"?[0,.42]:[f==="left"?-.42:.42,0];return Array.from({length:k},(x,$)=>A("rect",{class:u,x:p+y*$*t,y:i+l*$*t,width:t,height:t*N,rx:t/8}))}),d=Math.max(...n.map(h=>Number(h.getAttribute("y"))))+t*N;return A("svg",{class:"thumbnail",viewBox:`-40 ${d/2-310} 1080 620`,"aria-hidden":"true"},n)}import{hasSomethingToLose as I,suggestSaving as J}from"./main.js";import{askForDeal as K,dealPath as V,favouriteVariant as Q}from"./main.js";import{offerLessons as U}from"./main.js";import{gameList as C,line as M,tag as b}from"./main.js";import{askForRace as z,ownRaces as X,ownRacesPanel as Y,raceList as Z}from"./main.js";import{onOwnRaceChange as ee}from"./main.js";import{pilesOf as O}from"./board.js";import{briefly as te,every as se,serially as D}from"./main.js";import{count as w,isLive as oe,longDate as ae}from"./main.js";import{button as W,dotted as L,html as r,link as m,panel as v,render as ne,when as _}from"./main.js";import{complain as R}from"./main.js";import{setTitle as re}from"./main.js";import{connection as g}from"./main.js";import{get as E,getVariants as ie}from"./main.js";import{keepCurrent as le}from"./main.js";var H=4,ce=8;async function me({root:e,signal:t}){re("Solitaire");let s=await ie(),o=await Q(),[a,n]=[de(o),Object.values(s).map(pe)],d=W("New race",()=>z(o.id),{icon:"flag"}),h=r`<div class="actions">${d}${m("/races","All races","button")}</div>`,p,i,f=[],u=[],k=U(l),y;function l(){if(!p||!i)return;let c=Z(p.races,s,"No race is open. Start one and send its link to a friend."),q=C(p.games.slice(0,ce),s,"player","Nobody is playing just now.");ne(r`${a}
        <div class="page lobby">
          ${Y(u,s)} ${he(i,s)} ${k()} ${y?.()}
          ${_(f.length,()=>ue(f,s))}
          <section class="games">
            <h2>Choose a game</h2>
            <ul class="tiles">
              ${n}
            </ul>
            <p class="quiet">Have a game as text? ${m("/record","Open a record")}</p>
          </section>
          ${$e(i,s)}
          <div class="pair">
            ${v("Open races",c,h)}${v("Live games",q,m("/tv","Watch TV","button"))}
          </div>
        </div>`,e)}let x=D(async()=>{let c=g.player&&await E(`players/${g.player.id}`,t);f=c?.resumable??[],c&&I(c)&&(y??=J(l)),l()}),$=D(async()=>{u=await X(t),l()});async function P(){[i]=await Promise.all([E("daily",t),te(Promise.all([x(),$()]))]),l()}let B=c=>{p=c,l()};ee(()=>$().catch(R),t),await Promise.all([g.follow("lobby",{},B,t),le(g.player?.id,P,t)]),se(5e3,()=>i&&g.now()>i.ends_at&&P().catch(R),t)}var de=e=>r`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${m(V(e.id,"winnable"),`Play ${e.name}`,"button gold")}
          ${W("Deal by number",()=>K(e.id),{class:"ghost"})}
          ${m("/learn","How to play","button ghost")}
        </div>
      </div>
      <div class="fan">${["TD","AC","KH","QD","JS"].map(G)}</div>
    </div>
  </div>`;function pe(e){let t=O(e,"cell").length,s=t?w(t,"cell"):O(e,"heap","stock").map(n=>`a ${e.piles[n]}`)[0],o=L([w(e.decks,"deck"),w(O(e,"row").length,"row"),s]),a=r`${S(e)}<strong>${e.name}</strong>${fe(e)}<small
      >${o}</small
    >`;return r`<li>${m(V(e.id,"winnable"),a)}</li>`}var fe=({guide:e})=>r`<span class="difficulty" title=${e.summary}
    ><span aria-hidden="true">${"●".repeat(e.difficulty).padEnd(3,"○")}</span> ${e.label}</span
  >`;function ue(e,t){let s=_(e.length>H,()=>m("/profile","All your games")),o=C(e.slice(0,H),t,"variant");return r`<div class="resume">${v("Games to resume",o,s)}</div>`}var he=(e,t)=>r`<ul class="lines featured">
    ${e.dailies.filter(({variant:s})=>s===e.featured).map(({variant:s,total:o,par:a,you:n})=>M(`/daily/${s}`,`Deal of the day: ${t[s].name}`,L(["The same cards for everyone",a&&`par ${a}`,o&&w(o,"result")]),j(n)))}
  </ul>`;function $e(e,t){let s=e.dailies.map(({variant:o,total:a,you:n,par:d})=>M(`/daily/${o}`,t[o].name,L([d&&`Par ${d}`,a?w(a,"result"):"No results yet"]),j(n)));return v("Today's dailies",r`<p class="quiet">${ae(e.date)}</p>
      <ul class="lines">
        ${s}
      </ul>`)}function j(e){return e?oe(e.status)?b("Resume","open"):e.voided?b("Voided"):b((e.status==="won"?"Won":`${e.home} home`)+(e.rank?` · #${e.rank}`:""),e.status??""):b("Play","open")}export{me as show};
