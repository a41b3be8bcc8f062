import{ornament as B}from"./board.js";import{pilesOf as T}from"./board.js";import{svgElement as A}from"./main.js";import{layOut as j,TALL as N}from"./board.js";function S(e){let{card:t,places:s}=j(e,{width:1e3,height:540,label:14}),o="stock"in s?e.cards/2:e.cards-T(e,"foundation").length,a=Math.round(o/T(e,"row","reserve").length),r=Object.entries(s).flatMap(([u,{x:p,y:i,fan:f}])=>{let h=e.piles[u],w=h==="row"?a:h==="reserve"?a-1:1,[l,k]=f==="down"?[0,.42]:[f==="left"?-.42:.42,0];return Array.from({length:w},(O,y)=>A("rect",{class:h,x:p+l*y*t,y:i+k*y*t,width:t,height:t*N,rx:t/8}))}),d=Math.max(...r.map(u=>Number(u.getAttribute("y"))))+t*N;return A("svg",{class:"thumbnail",viewBox:`-40 ${d/2-310} 1080 620`,"aria-hidden":"true"},r)}import{hasSomethingToLose as C,suggestSaving as q}from"./main.js";import{askForDeal as F,dealPath as E,favouriteVariant as G}from"./main.js";import{offerLessons as I}from"./main.js";import{gameList as H,line as V,tag as b}from"./main.js";import{askForRace as J,raceList as K}from"./main.js";import{pilesOf as L}from"./board.js";import{briefly as Q,every as U,serially as z}from"./main.js";import{count as g,isLive as X,longDate as Y}from"./main.js";import{button as M,dotted as x,html as n,link as m,panel as v,render as Z,when as R}from"./main.js";import{complain as ee}from"./main.js";import{setTitle as te}from"./main.js";import{connection as $}from"./main.js";import{get as D,getVariants as se}from"./main.js";import{keepCurrent as oe}from"./main.js";var P=4,ae=8;async function re({root:e,signal:t}){te("Solitaire");let s=await se(),o=await G(),[a,r]=[ne(o),Object.values(s).map(ie)],d=M("New race",()=>J(o.id),{icon:"flag"}),u=n`<div class="actions">${d}${m("/races","All races","button")}</div>`,p,i,f=[],h=I(l),w;function l(){if(!p||!i)return;let c=K(p.races,s,"No race is open. Start one and send its link to a friend."),_=H(p.games.slice(0,ae),s,"player","Nobody is playing just now.");Z(n`${a}
        <div class="page lobby">
          ${me(i,s)} ${h()} ${w?.()}
          ${R(f.length,()=>ce(f,s))}
          <section class="games">
            <h2>Choose a game</h2>
            <ul class="tiles">
              ${r}
            </ul>
            <p class="quiet">Have a game as text? ${m("/record","Open a record")}</p>
          </section>
          ${de(i,s)}
          <div class="pair">
            ${v("Open races",c,u)}${v("Live games",_,m("/tv","Watch TV","button"))}
          </div>
        </div>`,e)}let k=z(async()=>{let c=$.player&&await D(`players/${$.player.id}`,t);f=c?.resumable??[],c&&C(c)&&(w??=q(l)),l()});async function O(){[i]=await Promise.all([D("daily",t),Q(k())]),l()}let y=c=>{p=c,l()};await Promise.all([$.follow("lobby",{},y,t),oe($.player?.id,O,t)]),U(5e3,()=>i&&$.now()>i.ends_at&&O().catch(ee),t)}var ne=e=>n`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${m(E(e.id,"winnable"),`Play ${e.name}`,"button gold")}
          ${M("Deal by number",()=>F(e.id),{class:"ghost"})}
          ${m("/learn","How to play","button ghost")}
        </div>
      </div>
      <div class="fan">${["TD","AC","KH","QD","JS"].map(B)}</div>
    </div>
  </div>`;function ie(e){let t=L(e,"cell").length,s=t?g(t,"cell"):L(e,"heap","stock").map(r=>`a ${e.piles[r]}`)[0],o=x([g(e.decks,"deck"),g(L(e,"row").length,"row"),s]),a=n`${S(e)}<strong>${e.name}</strong>${le(e)}<small
      >${o}</small
    >`;return n`<li>${m(E(e.id,"winnable"),a)}</li>`}var le=({guide:e})=>n`<span class="difficulty" title=${e.summary}
    ><span aria-hidden="true">${"●".repeat(e.difficulty).padEnd(3,"○")}</span> ${e.label}</span
  >`;function ce(e,t){let s=R(e.length>P,()=>m("/profile","All your games")),o=H(e.slice(0,P),t,"variant");return n`<div class="resume">${v("Games to resume",o,s)}</div>`}var me=(e,t)=>n`<ul class="lines featured">
    ${e.dailies.filter(({variant:s})=>s===e.featured).map(({variant:s,total:o,par:a,you:r})=>V(`/daily/${s}`,`Deal of the day: ${t[s].name}`,x(["The same cards for everyone",a&&`par ${a}`,o&&g(o,"result")]),W(r)))}
  </ul>`;function de(e,t){let s=e.dailies.map(({variant:o,total:a,you:r,par:d})=>V(`/daily/${o}`,t[o].name,x([d&&`Par ${d}`,a?g(a,"result"):"No results yet"]),W(r)));return v("Today's dailies",n`<p class="quiet">${Y(e.date)}</p>
      <ul class="lines">
        ${s}
      </ul>`)}function W(e){return e?X(e.status)?b("Resume","open"):e.voided?b("Voided"):b((e.status==="won"?"Won":`${e.home} home`)+(e.rank?` · #${e.rank}`:""),e.status??""):b("Play","open")}export{re as show};
