import{ornament as G}from"./board.js";import{pilesOf as A}from"./board.js";import{svgElement as N}from"./main.js";import{layOut as F,TALL as S}from"./board.js";function D(e){let{card:t,places:s}=F(e,{width:1e3,height:540,label:14}),o="stock"in s?e.cards/2:e.cards-A(e,"foundation").length,a=Math.round(o/A(e,"row","reserve").length),n=Object.entries(s).flatMap(([h,{x:f,y:i,fan:u}])=>{let c=e.piles[h],k=c==="row"?a:c==="reserve"?a-1:1,[b,l]=u==="down"?[0,.42]:[u==="left"?-.42:.42,0];return Array.from({length:k},(P,$)=>N("rect",{class:c,x:f+b*$*t,y:i+l*$*t,width:t,height:t*S,rx:t/8}))}),p=Math.max(...n.map(h=>Number(h.getAttribute("y"))))+t*S;return N("svg",{class:"thumbnail",viewBox:`-40 ${p/2-310} 1080 620`,"aria-hidden":"true"},n)}import{hasSomethingToLose as I,suggestSaving as J}from"./main.js";import{askForDeal as K,dealPath as C,favouriteVariant as Q}from"./main.js";import{offerLessons as U}from"./main.js";import{gameList as M,line as W,tag as g}from"./main.js";import{askForRace as z,ownRaces as X,ownRacesPanel as Y,raceList as Z}from"./main.js";import{onOwnRaceChange as ee}from"./main.js";import{pilesOf as O}from"./board.js";import{briefly as te,every as se,serially as R}from"./main.js";import{count as y,isLive as oe,longDate as ae}from"./main.js";import{button as _,dotted as x,html as r,link as d,panel as v,render as ne,when as L}from"./main.js";import{complain as E}from"./main.js";import{setTitle as re}from"./main.js";import{connection as w}from"./main.js";import{get as H,getVariants as ie}from"./main.js";import{keepCurrent as le}from"./main.js";var V=4,ce=8;async function me({root:e,signal:t}){re("Solitaire");let s=await ie(),o=await Q(),[a,n]=[de(o),Object.values(s).map(pe)],p=_("New race",()=>z(o.id),{icon:"flag"}),h=r`<div class="actions">${p}${d("/races","All races","button")}</div>`,f,i,u=[],c=[],k=U(l),b;function l(){if(!f||!i)return;let m=Z(f.races,s,"No race is open. Start one and send its link to a friend."),q=M(f.games.slice(0,ce),s,"player","Nobody is playing just now.");ne(r`${a}
        <div class="page lobby">
          ${L(c.length,()=>r`<div class="resume">${Y(c,s)}</div>`)}
          ${he(i,s)} ${k()} ${b?.()}
          ${L(u.length,()=>ue(u,s))}
          <section class="games">
            <h2>Choose a game</h2>
            <ul class="tiles">
              ${n}
            </ul>
            <p class="quiet">Have a game as text? ${d("/record","Open a record")}</p>
          </section>
          ${$e(i,s)}
          <div class="pair">
            ${v("Open races",m,h)}${v("Live games",q,d("/tv","Watch TV","button"))}
          </div>
        </div>`,e)}let P=R(async()=>{let m=w.player&&await H(`players/${w.player.id}`,t);u=m?.resumable??[],m&&I(m)&&(b??=J(l)),l()}),$=R(async()=>{c=await X(t),l()});async function T(){[i]=await Promise.all([H("daily",t),te(Promise.all([P(),$()]))]),l()}let B=m=>{f=m,l()};ee(()=>$().catch(E),t),await Promise.all([w.follow("lobby",{},B,t),le(w.player?.id,T,t)]),se(5e3,()=>i&&w.now()>i.ends_at&&T().catch(E),t)}var de=e=>r`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${d(C(e.id,"winnable"),`Play ${e.name}`,"button gold")}
          ${_("Deal by number",()=>K(e.id),{class:"ghost"})}
          ${d("/learn","How to play","button ghost")}
        </div>
      </div>
      <div class="fan">${["TD","AC","KH","QD","JS"].map(G)}</div>
    </div>
  </div>`;function pe(e){let t=O(e,"cell").length,s=t?y(t,"cell"):O(e,"heap","stock").map(n=>`a ${e.piles[n]}`)[0],o=x([y(e.decks,"deck"),y(O(e,"row").length,"row"),s]),a=r`${D(e)}<strong>${e.name}</strong>${fe(e)}<small
      >${o}</small
    >`;return r`<li>${d(C(e.id,"winnable"),a)}</li>`}var fe=({guide:e})=>r`<span class="difficulty" title=${e.summary}
    ><span aria-hidden="true">${"●".repeat(e.difficulty).padEnd(3,"○")}</span> ${e.label}</span
  >`;function ue(e,t){let s=L(e.length>V,()=>d("/profile","All your games")),o=M(e.slice(0,V),t,"variant");return r`<div class="resume">${v("Games to resume",o,s)}</div>`}var he=(e,t)=>r`<ul class="lines featured">
    ${e.dailies.filter(({variant:s})=>s===e.featured).map(({variant:s,total:o,par:a,you:n})=>W(`/daily/${s}`,`Deal of the day: ${t[s].name}`,x(["The same cards for everyone",a&&`par ${a}`,o&&y(o,"result")]),j(n)))}
  </ul>`;function $e(e,t){let s=e.dailies.map(({variant:o,total:a,you:n,par:p})=>W(`/daily/${o}`,t[o].name,x([p&&`Par ${p}`,a?y(a,"result"):"No results yet"]),j(n)));return v("Today's dailies",r`<p class="quiet">${ae(e.date)}</p>
      <ul class="lines">
        ${s}
      </ul>`)}function j(e){return e?oe(e.status)?g("Resume","open"):e.voided?g("Voided"):e.held?g("Held"):g((e.status==="won"?"Won":`${e.home} home`)+(e.rank?` · #${e.rank}`:""),e.status??""):g("Play","open")}export{me as show};
